<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.chiaro</groupId>
    <artifactId>chiaro</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>chiaro-runtime</artifactId>
  <description>Shader groups, services and the scalar back end</description>

  <properties>
    <module.name>dev.chiaro</module.name>
    <javadoc.excluded>dev.chiaro.internal.*</javadoc.excluded>
    <javadoc.lint>all,-missing</javadoc.lint>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.chiaro</groupId>
      <artifactId>chiaro-lowering</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.chiaro</groupId>
      <artifactId>chiaro-new-pass-manager</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- The helpers in dev.chiaro.internal.testing, for the other modules' tests. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>test-jar</goal>
            </goals>
            <configuration>
              <includes>
                <include>**/testing/**</include>
              </includes>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
