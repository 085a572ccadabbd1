/** Rules about log aggregation and the log server. */
package dev.yarnmend.rules.log;
