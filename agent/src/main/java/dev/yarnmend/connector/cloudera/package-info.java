/** A Cloudera Manager server, its templates and exports, and its client configuration zips. */
package dev.yarnmend.connector.cloudera;
