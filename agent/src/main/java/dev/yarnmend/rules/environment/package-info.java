/** Rules about the variables that reach a container. */
package dev.yarnmend.rules.environment;
