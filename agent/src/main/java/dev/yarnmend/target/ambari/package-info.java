/** Release 0.1's names for classes that are now in {@code connector}. */
package dev.yarnmend.target.ambari;
