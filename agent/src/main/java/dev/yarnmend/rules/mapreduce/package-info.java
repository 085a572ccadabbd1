/** Rules about MapReduce's framework and its archive. */
package dev.yarnmend.rules.mapreduce;
