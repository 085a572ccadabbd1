<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.yarnmend</groupId>
    <artifactId>yarnmend-parent</artifactId>
    <version>${revision}</version>
  </parent>
  <artifactId>yarnmend-csd</artifactId>
  <packaging>pom</packaging>
  <description>Joins the helper, descriptors and scripts into the packages in target/dist</description>

  <dependencies>
    <dependency>
      <groupId>dev.yarnmend</groupId>
      <artifactId>yarnmend-agent</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <configuration>
          <appendAssemblyId>false</appendAssemblyId>
          <attach>false</attach>
          <tarLongFileMode>gnu</tarLongFileMode>
          <outputDirectory>${project.build.directory}/dist</outputDirectory>
        </configuration>
        <executions>
          <execution>
            <id>tarball</id>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <finalName>yarnmend-${project.version}</finalName>
              <descriptors>
                <descriptor>src/assembly/tarball.xml</descriptor>
              </descriptors>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
