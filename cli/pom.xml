<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.chiaro</groupId>
    <artifactId>chiaro</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>chiaro-cli</artifactId>
  <description>The commands</description>

  <properties>
    <module.name>dev.chiaro.cli</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.chiaro</groupId>
      <artifactId>chiaro-batched</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.chiaro</groupId>
      <artifactId>chiaro-texture</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.chiaro</groupId>
      <artifactId>chiaro-tools</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.chiaro</groupId>
      <artifactId>chiaro-renderer</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.chiaro</groupId>
      <artifactId>chiaro-capi</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.chiaro</groupId>
      <artifactId>chiaro-optix</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
  </dependencies>

  <profiles>
    <!-- The one jar that the launchers in bin/ run. -->
    <profile>
      <id>launcher</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-shade-plugin</artifactId>
            <executions>
              <execution>
                <goals>
                  <goal>shade</goal>
                </goals>
                <configuration>
                  <outputFile>${project.build.directory}/chiaro.jar</outputFile>
                  <filters>
                    <filter>
                      <!-- The TIFF reader is made directly, and registering it slows each PNG. -->
                      <artifact>com.twelvemonkeys.*:*</artifact>
                      <excludes>
                        <exclude>META-INF/services/**</exclude>
                      </excludes>
                    </filter>
                    <filter>
                      <artifact>*:*</artifact>
                      <excludes>
                        <exclude>**/module-info.class</exclude>
                        <exclude>META-INF/INDEX.LIST</exclude>
                        <exclude>META-INF/*.SF</exclude>
                        <exclude>META-INF/*.RSA</exclude>
                      </excludes>
                    </filter>
                  </filters>
                  <transformers>
                    <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                      <mainClass>dev.chiaro.internal.cli.Main</mainClass>
                      <manifestEntries>
                        <!-- What bin/lib/jvm.options gives, for whoever runs the jar itself. -->
                        <Add-Exports>java.base/jdk.internal.module</Add-Exports>
                        <!-- LWJGL needs both to load its libraries without a warning. -->
                        <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
                        <Multi-Release>true</Multi-Release>
                      </manifestEntries>
                    </transformer>
                  </transformers>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
