<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.chiaro</groupId>
    <artifactId>chiaro</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>chiaro-testsuite</artifactId>
  <description>End-to-end tests, differential tests and benchmarks</description>

  <properties>
    <module.name>dev.chiaro.testsuite</module.name>
    <maven.install.skip>true</maven.install.skip>
    <test.modules>jdk.incubator.vector</test.modules>
    <jmh.version>1.37</jmh.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.chiaro</groupId>
      <artifactId>chiaro-cli</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>2.0.17</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jmh</groupId>
      <artifactId>jmh-core</artifactId>
      <version>${jmh.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>org.openjdk.jmh</groupId>
              <artifactId>jmh-generator-annprocess</artifactId>
              <version>${jmh.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <environmentVariables>
            <CHIARO_DEVICE>emulator</CHIARO_DEVICE>
          </environmentVariables>
        </configuration>
        <executions>
          <!-- The end-to-end tests run again with typed pointers as the default, and with kernels
               that have only the public Vector API, as in a host that exports no intrinsics. -->
          <execution>
            <id>typed-pointers</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <environmentVariables>
                <CHIARO_POINTERS>typed</CHIARO_POINTERS>
              </environmentVariables>
              <argLine>${test.flags}</argLine>
              <reportNameSuffix>typed</reportNameSuffix>
              <includes>
                <include>Builtin*Test</include>
                <include>CasesTest</include>
                <include>ChiaroShadeTest</include>
                <include>GroupsTest</include>
                <include>LoweringTest</include>
                <include>RendererServicesTest</include>
                <include>StringOpsTest</include>
                <include>TestshadeTest</include>
              </includes>
            </configuration>
          </execution>
          <!-- What C2 makes of the public Vector API depends on what the JVM has run before, and
               other tests use it at three widths. So this one has a JVM to itself. -->
          <execution>
            <id>public-vector-api</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <environmentVariables>
                <CHIARO_POINTERS>typed</CHIARO_POINTERS>
              </environmentVariables>
              <argLine>${test.flags}</argLine>
              <reportNameSuffix>public-api</reportNameSuffix>
              <includes>
                <include>WarmKernelsTest</include>
              </includes>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
