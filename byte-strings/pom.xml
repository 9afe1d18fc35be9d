<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.chiaro</groupId>
    <artifactId>chiaro</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>chiaro-byte-strings</artifactId>
  <description>OSL's strings of bytes, and C's ways to read and print them</description>

  <properties>
    <module.name>dev.chiaro.bytes</module.name>
  </properties>
</project>
