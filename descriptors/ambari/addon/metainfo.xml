<?xml version="1.0"?>
<metainfo>
  <schemaVersion>2.0</schemaVersion>
  <services>
    <service>
      <name>YARNMEND</name>
      <version>1.0</version>
      <extends>common-services/YARNMEND/1.0</extends>
    </service>
  </services>
</metainfo>
