<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.chiaro</groupId>
    <artifactId>chiaro</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>chiaro-llvm-util</artifactId>
  <description>The typed IR, its builder, verifier, text form and interpreter</description>

  <properties>
    <module.name>dev.chiaro.ir</module.name>
  </properties>
  <dependencies>
    <dependency>
      <groupId>dev.chiaro</groupId>
      <artifactId>chiaro-byte-strings</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
