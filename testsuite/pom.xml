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
    <jmh.version>1.37</jmh.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.chiaro</groupId>
      <artifactId>chiaro-cli</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.chiaro</groupId>
      <artifactId>chiaro-runtime</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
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
    </plugins>
  </build>

  <profiles>
    <!-- A run of chosen tests has no second round. -->
    <profile>
      <id>all-tests</id>
      <activation>
        <property>
          <name>!test</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <executions>
              <!-- The end-to-end tests run again with typed pointers as the default, and with the Vector
                   API's generated kernels as the wide back end from the first point. -->
              <execution>
                <id>typed-pointers</id>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <environmentVariables>
                    <CHIARO_POINTERS>typed</CHIARO_POINTERS>
                    <CHIARO_WIDE_TIER>fused</CHIARO_WIDE_TIER>
                  </environmentVariables>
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
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
