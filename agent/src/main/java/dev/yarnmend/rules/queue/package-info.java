/** Rules about the Capacity Scheduler's queues. */
package dev.yarnmend.rules.queue;
