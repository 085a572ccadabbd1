<?xml version="1.0"?>
<!-- A configuration to try yarnmend on. One blank in it makes every job fail. -->
<configuration>
  <property>
    <name>yarn.resourcemanager.hostname</name>
    <value>master.example.com</value>
  </property>
  <property>
    <name>yarn.nodemanager.env-whitelist</name>
    <value>JAVA_HOME, HADOOP_COMMON_HOME,HADOOP_HDFS_HOME,HADOOP_YARN_HOME,HADOOP_CONF_DIR,HADOOP_HOME,PATH,LANG,TZ</value>
  </property>
</configuration>
