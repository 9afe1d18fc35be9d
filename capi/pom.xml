<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.chiaro</groupId>
    <artifactId>chiaro</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>chiaro-capi</artifactId>
  <description>The Java side of the C API</description>

  <properties>
    <module.name>dev.chiaro.capi</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.chiaro</groupId>
      <artifactId>chiaro-x86</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
