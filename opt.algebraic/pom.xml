<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>shale</groupId>
    <artifactId>parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>opt.algebraic</artifactId>
  <description>The rule language, its matcher and checker, and the generic rules.</description>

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
    <dependency>
      <groupId>shale</groupId>
      <artifactId>ir.testing</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>shale</groupId>
      <artifactId>opt.scalar</artifactId>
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
          <subpackages>shale.opt.algebraic.api</subpackages>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
