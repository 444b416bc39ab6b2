<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>shale</groupId>
    <artifactId>parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>sim.core</artifactId>
  <description>The simulator API, the IR interpreter, and the memory, textures and rasterizer that all simulators share.</description>
  <dependencies>
    <dependency>
      <groupId>shale</groupId>
      <artifactId>ir.api</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>shale</groupId>
      <artifactId>ir.core</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
        <configuration>
          <excludePackageNames>shale.sim.core.interpreter</excludePackageNames>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
