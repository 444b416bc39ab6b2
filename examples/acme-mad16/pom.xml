<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>acme</groupId>
  <artifactId>acme-mad16</artifactId>
  <version>1.0.0</version>
  <description>A Shale plug-in that adds an opcode and replaces the imad24 lowering.</description>

  <properties>
    <!-- The folder with Shale's API jars. Outside the checkout, give it with -Dshale.lib. -->
    <shale.lib>${project.basedir}/../../launcher/target/lib</shale.lib>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <dependencies>
    <dependency>
      <groupId>shale</groupId>
      <artifactId>ir.api</artifactId>
      <version>0.1.0</version>
      <scope>system</scope>
      <systemPath>${shale.lib}/ir.api.jar</systemPath>
    </dependency>
    <dependency>
      <groupId>shale</groupId>
      <artifactId>ir.core</artifactId>
      <version>0.1.0</version>
      <scope>system</scope>
      <systemPath>${shale.lib}/ir.core.jar</systemPath>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>org.osgi.service.component.annotations</artifactId>
      <version>1.5.1</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>${project.artifactId}</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.1</version>
      </plugin>
      <plugin>
        <groupId>biz.aQute.bnd</groupId>
        <artifactId>bnd-maven-plugin</artifactId>
        <version>7.2.1</version>
        <extensions>true</extensions>
        <executions>
          <execution>
            <goals>
              <goal>jar</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
