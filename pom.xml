<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.chiaro</groupId>
  <artifactId>chiaro</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>
  <description>A compiler and runtime for Open Shading Language</description>

  <modules>
    <module>llvm-util</module>
    <module>new-pass-manager</module>
    <module>shaders</module>
    <module>osl-frontend</module>
    <module>runtime</module>
    <module>batched</module>
    <module>cli</module>
    <module>testsuite</module>
  </modules>

  <properties>
    <maven.compiler.release>25</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.14.5</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <version>1.9.3</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
