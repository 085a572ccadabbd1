/** Rules about the Fair Scheduler's allocation file. */
package dev.yarnmend.rules.fair;
