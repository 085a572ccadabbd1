/** Rules about what changes with the next release. */
package dev.yarnmend.rules.upgrade;
