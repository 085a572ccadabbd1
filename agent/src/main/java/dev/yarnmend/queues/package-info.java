/**
 * A model of the Capacity Scheduler: its tree, what it refuses at start, each queue's share,
 * placement and conversions.
 */
package dev.yarnmend.queues;
