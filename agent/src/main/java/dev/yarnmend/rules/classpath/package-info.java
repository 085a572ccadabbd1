/** Rules about a container's classpath. */
package dev.yarnmend.rules.classpath;
