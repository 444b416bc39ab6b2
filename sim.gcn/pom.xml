<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>shale</groupId>
    <artifactId>parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>sim.gcn</artifactId>
  <description>A strict simulator of gfx803 and gfx900.</description>

  <dependencies>
    <dependency>
      <groupId>shale</groupId>
      <artifactId>isa.gcn</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>shale</groupId>
      <artifactId>sim.core</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
