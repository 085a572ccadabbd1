/** The typed properties of each Hadoop release, and the search for error texts in logs. */
package dev.yarnmend.catalogue;
