/** The targets, one sub-package for each kind, and what they share. */
package dev.yarnmend.connector;
