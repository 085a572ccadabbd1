<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>tarball</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <componentDescriptors>
    <componentDescriptor>src/assembly/helper.xml</componentDescriptor>
  </componentDescriptors>
  <files>
    <file>
      <source>target/generated/yarnmend.bash</source>
      <outputDirectory>completion</outputDirectory>
      <fileMode>0644</fileMode>
    </file>
  </files>
</assembly>
