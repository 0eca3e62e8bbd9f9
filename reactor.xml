<?xml version="1.0" encoding="UTF-8"?>
<!--
  Builds the library together with its tools and the projects that check and measure it, so that they use the working tree
  and nothing has to be installed. It is also the parent of those projects. The library has no parent, since its pom is published alone.

  The profiles of pom.xml run one project each. To compile them all: mvn -f reactor.xml test-compile
-->
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>io.heddle.checks</groupId>
  <artifactId>reactor</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>

  <modules>
    <module>pom.xml</module>
    <module>jcstress</module>
    <module>jmh</module>
    <module>src/it/frameworks</module>
    <module>src/it/kafka</module>
    <module>src/it/lincheck</module>
    <module>src/it/projects</module>
    <module>src/it/spring</module>
    <module>tools</module>
  </modules>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>17</maven.compiler.release>
    <maven.install.skip>true</maven.install.skip>
    <root>${maven.multiModuleProjectDirectory}</root>
    <skipTests>false</skipTests>
    <args/>
    <jvm.args/>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>6.1.3</version>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.7</version>
    </dependency>
  </dependencies>

  <build>
    <directory>${root}/target/${project.artifactId}</directory>
    <testSourceDirectory>${project.basedir}</testSourceDirectory>
    <resources>
      <resource>
        <directory>${root}/src/test/resources</directory>
        <includes>
          <include>junit-platform.properties</include>
        </includes>
      </resource>
    </resources>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.16.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.6.1</version>
          <configuration>
            <failIfNoTests>true</failIfNoTests>
            <workingDirectory>${root}</workingDirectory>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.5.1</version>
          <executions>
            <execution>
              <id>default-jar</id>
              <phase>none</phase>
            </execution>
          </executions>
        </plugin>
        <!-- For a project that runs a program in place of tests. -->
        <plugin>
          <groupId>org.codehaus.mojo</groupId>
          <artifactId>exec-maven-plugin</artifactId>
          <version>3.6.4</version>
          <executions>
            <execution>
              <phase>test</phase>
              <goals>
                <goal>exec</goal>
              </goals>
              <configuration>
                <skip>${skipTests}</skip>
                <executable>${java.home}/bin/java</executable>
                <classpathScope>test</classpathScope>
                <commandlineArgs>${jvm.args} -cp %classpath ${program} ${args}</commandlineArgs>
                <workingDirectory>${project.build.directory}</workingDirectory>
              </configuration>
            </execution>
          </executions>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <!-- Adds Error Prone. The library's profile of this name checks the format of these projects too. -->
    <profile>
      <id>lint</id>
      <build>
        <pluginManagement>
          <plugins>
            <plugin>
              <artifactId>maven-compiler-plugin</artifactId>
              <configuration>
                <annotationProcessorPaths>
                  <path>
                    <groupId>com.google.errorprone</groupId>
                    <artifactId>error_prone_core</artifactId>
                    <version>2.42.0</version>
                  </path>
                </annotationProcessorPaths>
                <compilerArgs>
                  <arg>-Werror</arg>
                  <arg>-XDcompilePolicy=simple</arg>
                  <arg>--should-stop=ifError=FLOW</arg>
                  <arg>-XDaddTypeAnnotationsToSymbol=true</arg>
                  <arg>-Xplugin:ErrorProne -XepExcludedPaths:.*/generated-test-sources/.* -Xep:FutureReturnValueIgnored:OFF</arg>
                </compilerArgs>
              </configuration>
            </plugin>
          </plugins>
        </pluginManagement>
      </build>
    </profile>
  </profiles>
</project>
