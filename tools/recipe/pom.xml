<?xml version="1.0" encoding="UTF-8"?>
<!-- From the root: mvn -q -Precipe -->
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.heddle</groupId>
    <artifactId>heddle-tools</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>heddle-recipe</artifactId>

  <name>Heddle recipe</name>
  <description>An OpenRewrite recipe that moves a project's thread pools onto Heddle.</description>

  <properties>
    <rewrite.version>8.89.0</rewrite.version>
    <!-- OpenRewrite passes options to a constructor by the names of its parameters. -->
    <maven.compiler.parameters>true</maven.compiler.parameters>
  </properties>

  <dependencies>
    <!-- OpenRewrite's plugin supplies these. -->
    <dependency>
      <groupId>org.openrewrite</groupId>
      <artifactId>rewrite-java</artifactId>
      <version>${rewrite.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.openrewrite</groupId>
      <artifactId>rewrite-maven</artifactId>
      <version>${rewrite.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.heddle</groupId>
      <artifactId>heddle</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.openrewrite</groupId>
      <artifactId>rewrite-java-17</artifactId>
      <version>${rewrite.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.openrewrite</groupId>
      <artifactId>rewrite-java-25</artifactId>
      <version>${rewrite.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot</artifactId>
      <version>3.5.16</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
        <filtering>true</filtering>
      </resource>
    </resources>
  </build>
</project>
