<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>shale</groupId>
    <artifactId>parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>frontend.glsl</artifactId>
  <description>Translates GLSL to IR.</description>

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
    </dependency>
  </dependencies>
</project>
