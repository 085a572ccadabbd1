/** An Ambari server, its blueprints, and its agents' command files. */
package dev.yarnmend.connector.ambari;
