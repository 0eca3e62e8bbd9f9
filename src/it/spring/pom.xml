<?xml version="1.0" encoding="UTF-8"?>
<!-- The tests on Spring Boot. From the root: mvn -Pspring-boot-3 verify, or mvn -Pspring-boot-4 verify -->
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.heddle.checks</groupId>
    <artifactId>reactor</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../../reactor.xml</relativePath>
  </parent>

  <artifactId>spring</artifactId>

  <properties>
    <spring-boot.compiled>3.5.16</spring-boot.compiled>
    <micrometer.compiled>1.15.12</micrometer.compiled>
    <spring-boot.tested>${spring-boot.compiled}</spring-boot.tested>
    <micrometer.tested>${micrometer.compiled}</micrometer.tested>
    <spring-cloud.tested>4.3.0</spring-cloud.tested>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.heddle</groupId>
      <artifactId>heddle</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-autoconfigure</artifactId>
      <version>${spring-boot.compiled}</version>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-test</artifactId>
      <version>${spring-boot.compiled}</version>
    </dependency>
    <dependency>
      <groupId>org.springframework</groupId>
      <artifactId>spring-web</artifactId>
      <version>6.2.19</version>
    </dependency>
    <dependency>
      <groupId>org.apache.tomcat.embed</groupId>
      <artifactId>tomcat-embed-core</artifactId>
      <version>10.1.55</version>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-registry-prometheus</artifactId>
      <version>${micrometer.compiled}</version>
    </dependency>
    <dependency>
      <groupId>org.mockito</groupId>
      <artifactId>mockito-core</artifactId>
      <version>5.24.0</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <!-- The tests run with the tested release of Boot in place of the one that they were compiled against. -->
        <configuration>
          <classpathDependencyExcludes>
            <exclude>org.springframework*:*</exclude>
            <exclude>org.apache.tomcat*:*</exclude>
            <exclude>io.micrometer:*</exclude>
            <exclude>io.prometheus:*</exclude>
          </classpathDependencyExcludes>
          <additionalClasspathDependencies>
            <dependency>
              <groupId>org.springframework.boot</groupId>
              <artifactId>spring-boot-starter-actuator</artifactId>
              <version>${spring-boot.tested}</version>
            </dependency>
            <dependency>
              <groupId>org.springframework.boot</groupId>
              <artifactId>spring-boot-starter-web</artifactId>
              <version>${spring-boot.tested}</version>
            </dependency>
            <dependency>
              <groupId>org.springframework.boot</groupId>
              <artifactId>spring-boot-test</artifactId>
              <version>${spring-boot.tested}</version>
            </dependency>
            <dependency>
              <groupId>io.micrometer</groupId>
              <artifactId>micrometer-registry-prometheus</artifactId>
              <version>${micrometer.tested}</version>
            </dependency>
            <dependency>
              <groupId>org.springframework.cloud</groupId>
              <artifactId>spring-cloud-context</artifactId>
              <version>${spring-cloud.tested}</version>
            </dependency>
          </additionalClasspathDependencies>
          <!-- Only one test wants Spring Cloud, which ahead-of-time processing refuses. -->
          <environmentVariables>
            <SPRING_CLOUD_REFRESH_ENABLED>false</SPRING_CLOUD_REFRESH_ENABLED>
          </environmentVariables>
          <systemPropertyVariables>
            <expected.release>${spring-boot.tested}</expected.release>
          </systemPropertyVariables>
          <argLine>-XX:TieredStopAtLevel=1</argLine>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
