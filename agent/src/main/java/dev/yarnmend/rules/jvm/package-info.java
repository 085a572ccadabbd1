/** Rules about Java's version and options. */
package dev.yarnmend.rules.jvm;
