/**
 * Rollouts under a manager: the state, the pure machine that decides, and the driver that acts.
 * Start at {@link RolloutMachine}.
 */
package dev.yarnmend.restart;
