<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.chiaro</groupId>
    <artifactId>chiaro</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>chiaro-shaders</artifactId>
  <description>Standard headers, the built-in library and example shaders</description>

  <properties>
    <module.name>dev.chiaro.shaders</module.name>
  </properties>
</project>
