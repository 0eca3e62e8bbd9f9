<?xml version="1.0" encoding="UTF-8"?>
<!-- The models. From the root: mvn -Plincheck -->
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.heddle.checks</groupId>
    <artifactId>reactor</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../../reactor.xml</relativePath>
  </parent>

  <artifactId>lincheck</artifactId>

  <dependencies>
    <dependency>
      <groupId>io.heddle</groupId>
      <artifactId>heddle</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.jetbrains.lincheck</groupId>
      <artifactId>lincheck</artifactId>
      <version>3.7</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- One thread runs at a time. Told of one processor, the others park and do not spin for their turn. -->
          <argLine>-XX:ActiveProcessorCount=1 -XX:+UseSerialGC -Xshare:off</argLine>
          <systemPropertyVariables>
            <!-- Lincheck logs every interrupt of a waiting thread as an error. -->
            <lincheck.logLevel>OFF</lincheck.logLevel>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
