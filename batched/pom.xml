<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.chiaro</groupId>
    <artifactId>chiaro</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>chiaro-batched</artifactId>
  <description>The wide back end</description>

  <properties>
    <module.name>dev.chiaro.batched</module.name>
    <compile.modules>jdk.incubator.vector</compile.modules>
    <!-- The tests meet C2's code for the Vector API, so their JVM waits for each compilation. -->
    <test.flags>-Xbatch</test.flags>
    <reuseForks>false</reuseForks>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.chiaro</groupId>
      <artifactId>chiaro-runtime</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- A host that asks for the wide back end gets the quicker one where that can run. -->
    <dependency>
      <groupId>dev.chiaro</groupId>
      <artifactId>chiaro-x86</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <profiles>
    <!-- The launchers' build compiles no tests, and so has no test jar. -->
    <profile>
      <id>tests</id>
      <activation>
        <property>
          <name>!maven.test.skip</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>dev.chiaro</groupId>
          <artifactId>chiaro-runtime</artifactId>
          <version>${project.version}</version>
          <type>test-jar</type>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
