/** Rules about what only Cloudera's distributions and manager have. */
package dev.yarnmend.rules.cloudera;
