<?xml version="1.0" encoding="UTF-8"?>
<!-- From the root: mvn -q -Pagent -->
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.heddle</groupId>
    <artifactId>heddle-tools</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>heddle-agent</artifactId>

  <name>Heddle agent</name>
  <description>A Java agent that moves the thread pools of an application and its libraries onto Heddle.</description>

  <!-- Both are inside the jar, so they are optional: a project that depends on the agent gets neither a second time. -->
  <dependencies>
    <dependency>
      <groupId>io.heddle</groupId>
      <artifactId>heddle</artifactId>
      <version>${project.version}</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-analysis</artifactId>
      <version>9.11.1</version>
      <optional>true</optional>
    </dependency>
  </dependencies>

  <build>
    <finalName>heddle-agent</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <!-- Linking a JVM's first concatenation would add to every start-up. -->
          <compilerArgs combine.children="append">
            <arg>-XDstringConcat=inline</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- Otherwise a second build would relocate the classes of the first once more. -->
          <forceCreation>true</forceCreation>
          <!-- It has no Boot-Class-Path, which would make the JVM reject an application's class-data archive. -->
          <archive>
            <manifestEntries>
              <Premain-Class>io.heddle.agent.Agent</Premain-Class>
              <Can-Retransform-Classes>true</Can-Retransform-Classes>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <version>3.6.2</version>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <artifactSet>
                <excludes>
                  <exclude>org.jspecify:*</exclude>
                </excludes>
              </artifactSet>
              <filters>
                <filter>
                  <artifact>io.heddle:heddle</artifact>
                  <excludes>
                    <exclude>io/heddle/micrometer/**</exclude>
                    <exclude>io/heddle/spring/**</exclude>
                    <exclude>META-INF/**</exclude>
                    <exclude>module-info.class</exclude>
                  </excludes>
                </filter>
                <filter>
                  <artifact>org.ow2.asm:*</artifact>
                  <excludes>
                    <exclude>META-INF/**</exclude>
                    <exclude>module-info.class</exclude>
                  </excludes>
                </filter>
              </filters>
              <relocations>
                <!-- With the dot, the names of the logger and of the JMX domain stay as they are. -->
                <relocation>
                  <pattern>io.heddle.</pattern>
                  <shadedPattern>io.heddle.agent.library.</shadedPattern>
                  <excludes>
                    <exclude>io.heddle.agent.**</exclude>
                  </excludes>
                </relocation>
                <relocation>
                  <pattern>org.objectweb.asm.</pattern>
                  <shadedPattern>io.heddle.agent.asm.</shadedPattern>
                </relocation>
              </relocations>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- The tests start JVMs with the finished jar. -->
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <execution>
            <id>default-test</id>
            <phase>integration-test</phase>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
