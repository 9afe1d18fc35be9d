<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.chiaro</groupId>
    <artifactId>chiaro</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>chiaro-tools</artifactId>
  <description>The language server, the tracer and the profiler</description>

  <properties>
    <module.name>dev.chiaro.tools</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.chiaro</groupId>
      <artifactId>chiaro-batched</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.eclipse.lsp4j</groupId>
      <artifactId>org.eclipse.lsp4j</artifactId>
      <version>1.0.0</version>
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
