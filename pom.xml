<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>io.heddle</groupId>
  <artifactId>heddle</artifactId>
  <version>0.1.0-SNAPSHOT</version>

  <name>Heddle</name>
  <description>Faster drop-in thread pools for Java that never lose a task.</description>

  <!-- The project has no public home yet. Maven Central needs these three, so they name a domain that cannot exist. -->
  <url>https://placeholder.invalid/</url>
  <developers>
    <developer>
      <id>placeholder</id>
      <name>Placeholder</name>
      <url>https://placeholder.invalid/</url>
    </developer>
  </developers>
  <scm>
    <connection>scm:git:https://placeholder.invalid/</connection>
    <url>https://placeholder.invalid/</url>
  </scm>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0.txt</url>
    </license>
  </licenses>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <!-- A fixed time in the archives makes the build reproducible. -->
    <project.build.outputTimestamp>2026-12-31T00:00:00Z</project.build.outputTimestamp>
    <maven.compiler.release>17</maven.compiler.release>
    <micrometer.version>1.18.0</micrometer.version>
    <!-- The library is compiled against the oldest line of Spring Boot that it supports, and tested on each. -->
    <spring-boot-3.version>3.5.16</spring-boot-3.version>
    <spring-boot-4.version>4.2.0</spring-boot-4.version>
    <!-- The demo profile compiles the examples without the tests. -->
    <test.sources>${project.basedir}/src/test/java</test.sources>
    <example.sources>${project.basedir}/src/examples/java</example.sources>
    <!-- What the profiles pass on to the program or the project that they run. -->
    <main/>
    <args/>
    <jvm.args/>
    <test/>
    <model.depth/>
    <spring-boot.tested/>
    <micrometer.tested/>
    <spring-cloud.tested/>
    <skipTests>false</skipTests>
    <check.profiles>library-only</check.profiles>
    <check.output>--no-transfer-progress</check.output>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>6.1.3</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-core</artifactId>
      <version>${micrometer.version}</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-autoconfigure</artifactId>
      <version>${spring-boot-3.version}</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-actuator</artifactId>
      <version>${spring-boot-3.version}</version>
      <optional>true</optional>
    </dependency>
    <!-- The compiler wants the annotations that the actuator's classes have. -->
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-annotations</artifactId>
      <version>2.22</version>
      <optional>true</optional>
    </dependency>
    <!-- For the health indicator, which Boot 4 moved here. -->
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-health</artifactId>
      <version>${spring-boot-4.version}</version>
      <optional>true</optional>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <!-- For two interfaces, which Boot 4 moved here. -->
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-tomcat</artifactId>
      <version>${spring-boot-4.version}</version>
      <optional>true</optional>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.tomcat.embed</groupId>
      <artifactId>tomcat-embed-core</artifactId>
      <version>10.1.55</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-registry-prometheus</artifactId>
      <version>${micrometer.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.vintage</groupId>
      <artifactId>junit-vintage-engine</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.7</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.google.guava</groupId>
      <artifactId>guava-testlib</artifactId>
      <version>33.8.0-jre</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
      <version>9.11.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <testSourceDirectory>${test.sources}</testSourceDirectory>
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
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.5.1</version>
          <configuration>
            <archive>
              <manifestFile>${project.build.outputDirectory}/META-INF/MANIFEST.MF</manifestFile>
            </archive>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <groupId>org.codehaus.mojo</groupId>
          <artifactId>exec-maven-plugin</artifactId>
          <version>3.6.4</version>
          <executions>
            <!-- Runs a program of this project. -->
            <execution>
              <id>default-cli</id>
              <configuration>
                <executable>${java.home}/bin/java</executable>
                <classpathScope>test</classpathScope>
                <commandlineArgs>${jvm.args} -cp %classpath ${main} ${args}</commandlineArgs>
                <workingDirectory>${project.build.directory}</workingDirectory>
              </configuration>
            </execution>
            <!-- Runs one project of reactor.xml, in a second Maven, since a jar's pom can have no modules. -->
            <execution>
              <id>check</id>
              <phase>validate</phase>
              <goals>
                <goal>exec</goal>
              </goals>
              <configuration>
                <executable>${maven.home}/bin/mvn</executable>
                <arguments>
                  <argument>--file=reactor.xml</argument>
                  <argument>--projects=${check.project}</argument>
                  <argument>--also-make</argument>
                  <argument>--activate-profiles=${check.profiles}</argument>
                  <argument>--batch-mode</argument>
                  <argument>${check.output}</argument>
                  <argument>-Dmaven.repo.local=${settings.localRepository}</argument>
                  <argument>-Dmain=${main}</argument>
                  <argument>-Dargs=${args}</argument>
                  <argument>-Djvm.args=${jvm.args}</argument>
                  <argument>-Dtest=${test}</argument>
                  <argument>-DskipTests=${skipTests}</argument>
                  <argument>-Dmodel.depth=${model.depth}</argument>
                  <argument>-Dspring-boot.tested=${spring-boot.tested}</argument>
                  <argument>-Dmicrometer.tested=${micrometer.tested}</argument>
                  <argument>-Dspring-cloud.tested=${spring-cloud.tested}</argument>
                  <argument>${check.goal}</argument>
                </arguments>
              </configuration>
            </execution>
          </executions>
        </plugin>
      </plugins>
    </pluginManagement>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <!-- Spring chooses among several beans of a type by the name of a parameter. -->
              <parameters>true</parameters>
              <!-- Linking a concatenation takes memory, which a pool that is recovering from a full heap may not have. -->
              <compilerArgs combine.children="append">
                <arg>-XDstringConcat=inline</arg>
              </compilerArgs>
            </configuration>
          </execution>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <useModulePath>false</useModulePath>
              <compileSourceRoots>
                <root>${test.sources}</root>
                <root>${example.sources}</root>
              </compileSourceRoots>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.6.1</version>
        <configuration>
          <useModulePath>false</useModulePath>
          <failIfNoTests>true</failIfNoTests>
        </configuration>
      </plugin>
      <plugin>
        <groupId>biz.aQute.bnd</groupId>
        <artifactId>bnd-maven-plugin</artifactId>
        <version>7.4.0</version>
        <executions>
          <execution>
            <phase>prepare-package</phase>
            <goals>
              <goal>bnd-process</goal>
            </goals>
            <configuration>
              <bnd><![CDATA[
                Bundle-SymbolicName: io.heddle
                -exportcontents: io.heddle, io.heddle.micrometer, io.heddle.spring
                Import-Package: !java.*, !io.heddle.*, *;resolution:=optional;version=!
                -noextraheaders: true
                -snapshot: SNAPSHOT
              ]]></bnd>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
        <version>3.4.0</version>
        <executions>
          <execution>
            <goals>
              <goal>jar-no-fork</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
        <version>3.12.0</version>
        <configuration>
          <javadocExecutable>${java.home}/bin/javadoc</javadocExecutable>
          <doclint>all</doclint>
          <notimestamp>true</notimestamp>
          <quiet>true</quiet>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>jar</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- mvn -q -Pdemo [-Dmain=io.heddle.examples.Other] -->
    <profile>
      <id>demo</id>
      <properties>
        <test.sources>${example.sources}</test.sources>
        <main>io.heddle.examples.server.ServerDemo</main>
      </properties>
      <build>
        <directory>${project.basedir}/target/demo</directory>
        <defaultGoal>test-compile exec:exec</defaultGoal>
      </build>
    </profile>

    <!-- mvn -q -Pagent: builds tools/agent/target/heddle-agent.jar. -->
    <profile>
      <id>agent</id>
      <properties>
        <check.project>tools/agent</check.project>
        <check.goal>package</check.goal>
        <check.output>--quiet</check.output>
        <skipTests>true</skipTests>
        <maven.test.skip>true</maven.test.skip>
      </properties>
      <build>
        <defaultGoal>validate</defaultGoal>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- mvn -q -Precipe: puts the migration recipe and the library in the local repository. -->
    <profile>
      <id>recipe</id>
      <properties>
        <check.project>tools/recipe</check.project>
        <check.goal>install</check.goal>
        <check.output>--quiet</check.output>
        <skipTests>true</skipTests>
        <maven.test.skip>true</maven.test.skip>
      </properties>
      <build>
        <defaultGoal>validate</defaultGoal>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- mvn -q -Psoak [-Dargs="seed tasks lifetimes"] [-Djvm.args=-Xmx64m] -->
    <profile>
      <id>soak</id>
      <properties>
        <main>io.heddle.soak.Soak</main>
      </properties>
      <build>
        <defaultGoal>test-compile exec:exec</defaultGoal>
      </build>
    </profile>

    <!-- mvn -q -Pjmh [-Dargs="JMH's arguments"] [-Dmain=io.heddle.jmh.Report] -->
    <profile>
      <id>jmh</id>
      <properties>
        <check.project>jmh</check.project>
        <check.goal>test</check.goal>
        <check.output>--quiet</check.output>
        <main>io.heddle.jmh.Benchmarks</main>
        <maven.test.skip>true</maven.test.skip>
      </properties>
      <build>
        <defaultGoal>validate</defaultGoal>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- mvn -q -Pjcstress [-Dargs="jcstress's arguments"] -->
    <profile>
      <id>jcstress</id>
      <properties>
        <check.project>jcstress</check.project>
        <check.goal>test</check.goal>
        <check.output>--quiet</check.output>
        <args>-m quick -sc false -strideSize 32 -strideCount 8</args>
        <maven.test.skip>true</maven.test.skip>
      </properties>
      <build>
        <defaultGoal>validate</defaultGoal>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- mvn -Plincheck [-Dtest=WakeUpTest] [-Dmodel.depth=10], on JDK 17: on later releases Lincheck passes broken code. -->
    <profile>
      <id>lincheck</id>
      <properties>
        <check.project>src/it/lincheck</check.project>
        <check.goal>test</check.goal>
        <maven.test.skip>true</maven.test.skip>
      </properties>
      <build>
        <defaultGoal>validate</defaultGoal>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- mvn -Pframeworks: runs Jetty, gRPC, Reactor, the OpenTelemetry agent and others on the jar. -->
    <profile>
      <id>frameworks</id>
      <properties>
        <check.project>src/it/frameworks</check.project>
        <check.goal>package</check.goal>
        <maven.test.skip>true</maven.test.skip>
      </properties>
      <build>
        <defaultGoal>validate</defaultGoal>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- mvn -Pkafka: runs the Kafka recipe against a broker that the test starts. -->
    <profile>
      <id>kafka</id>
      <properties>
        <check.project>src/it/kafka</check.project>
        <check.goal>test</check.goal>
        <maven.test.skip>true</maven.test.skip>
      </properties>
      <build>
        <defaultGoal>validate</defaultGoal>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- mvn -Pprojects [-Dtest=BootTest]: runs other projects with the agent and without. -->
    <profile>
      <id>projects</id>
      <properties>
        <check.project>src/it/projects</check.project>
        <check.goal>package</check.goal>
        <maven.test.skip>true</maven.test.skip>
      </properties>
      <build>
        <defaultGoal>validate</defaultGoal>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- mvn -Pspring-boot-3 verify [-Dspring-boot.tested=another release -Dmicrometer.tested=its Micrometer] -->
    <profile>
      <id>spring-boot-3</id>
      <properties>
        <check.project>src/it/spring</check.project>
        <check.goal>package</check.goal>
        <spring-boot.tested>${spring-boot-3.version}</spring-boot.tested>
        <micrometer.tested>1.15.12</micrometer.tested>
        <spring-cloud.tested>4.3.0</spring-cloud.tested>
        <maven.javadoc.skip>true</maven.javadoc.skip>
        <maven.source.skip>true</maven.source.skip>
        <maven.test.skip>true</maven.test.skip>
      </properties>
      <build>
        <defaultGoal>validate</defaultGoal>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- mvn -Pspring-boot-4 verify [-Dspring-boot.tested=another release -Dmicrometer.tested=its Micrometer] -->
    <profile>
      <id>spring-boot-4</id>
      <properties>
        <check.project>src/it/spring</check.project>
        <check.goal>package</check.goal>
        <spring-boot.tested>${spring-boot-4.version}</spring-boot.tested>
        <micrometer.tested>${micrometer.version}</micrometer.tested>
        <spring-cloud.tested>5.1.0</spring-cloud.tested>
        <maven.javadoc.skip>true</maven.javadoc.skip>
        <maven.source.skip>true</maven.source.skip>
        <maven.test.skip>true</maven.test.skip>
      </properties>
      <build>
        <defaultGoal>validate</defaultGoal>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- mvn -Papi: fails unless a program that was compiled against the released API still links. -->
    <profile>
      <id>api</id>
      <properties>
        <maven.test.skip>true</maven.test.skip>
        <maven.javadoc.skip>true</maven.javadoc.skip>
        <maven.source.skip>true</maven.source.skip>
      </properties>
      <build>
        <defaultGoal>package japicmp:cmp</defaultGoal>
        <plugins>
          <plugin>
            <groupId>com.github.siom79.japicmp</groupId>
            <artifactId>japicmp-maven-plugin</artifactId>
            <version>0.27.0</version>
            <configuration>
              <oldVersion>
                <file>
                  <path>${project.basedir}/src/it/api/released.jar</path>
                </file>
              </oldVersion>
              <parameter>
                <breakBuildOnBinaryIncompatibleModifications>true</breakBuildOnBinaryIncompatibleModifications>
                <onlyBinaryIncompatible>true</onlyBinaryIncompatible>
                <includeSynthetic>true</includeSynthetic>
                <excludes>
                  <!-- The record has gained a component. CHANGELOG.md has the upgrade step. -->
                  <exclude>io.heddle.ShutdownReport#ShutdownReport(boolean,java.util.List,java.util.List)</exclude>
                </excludes>
              </parameter>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- For .ci/release. -->
    <profile>
      <id>release</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.cyclonedx</groupId>
            <artifactId>cyclonedx-maven-plugin</artifactId>
            <version>2.9.3</version>
            <configuration>
              <includeProvidedScope>false</includeProvidedScope>
              <outputFormat>json</outputFormat>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>makeBom</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-gpg-plugin</artifactId>
            <version>3.2.8</version>
            <executions>
              <execution>
                <goals>
                  <goal>sign</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-deploy-plugin</artifactId>
            <version>3.2.0</version>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- Builds the library without its tests and documentation, for a project that needs it. -->
    <profile>
      <id>library-only</id>
      <properties>
        <maven.test.skip>true</maven.test.skip>
        <maven.javadoc.skip>true</maven.javadoc.skip>
        <maven.source.skip>true</maven.source.skip>
      </properties>
    </profile>

    <!--
      Adds Spotless, Error Prone and NullAway to any build. To format: mvn -Plint spotless:apply
      Error Prone needs the parts of the compiler that .mvn/jvm.config opens.
    -->
    <profile>
      <id>lint</id>
      <properties>
        <maven.javadoc.failOnWarnings>true</maven.javadoc.failOnWarnings>
        <check.profiles>library-only,lint</check.profiles>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <annotationProcessorPaths combine.children="append">
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.42.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
              <compilerArgs>
                <arg>-Werror</arg>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
                <arg>-XDaddTypeAnnotationsToSymbol=true</arg>
              </compilerArgs>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>-Xlint:all,-processing,-exports</arg>
                    <arg>-Xplugin:ErrorProne -Xep:NullAway:ERROR -XepOpt:NullAway:OnlyNullMarked=true -XepOpt:NullAway:JSpecifyMode=true</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <!-- Tests of a pool submit many tasks whose futures are beside the point. -->
                    <arg>-Xplugin:ErrorProne -Xep:NullAway:OFF -XepOpt:NullAway:OnlyNullMarked=true -Xep:FutureReturnValueIgnored:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <version>3.11.0</version>
            <configuration>
              <java>
                <includes>
                  <include>src/**/*.java</include>
                  <include>jmh/**/*.java</include>
                  <include>jcstress/**/*.java</include>
                  <include>tools/*/src/**/*.java</include>
                </includes>
                <palantirJavaFormat>
                  <version>2.103.0</version>
                </palantirJavaFormat>
              </java>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
