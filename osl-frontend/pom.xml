<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.chiaro</groupId>
    <artifactId>chiaro</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>chiaro-osl-frontend</artifactId>
  <description>OSL source to .oso, and back</description>

  <properties>
    <module.name>dev.chiaro.frontend</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.chiaro</groupId>
      <artifactId>chiaro-byte-strings</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.chiaro</groupId>
      <artifactId>chiaro-shaders</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
