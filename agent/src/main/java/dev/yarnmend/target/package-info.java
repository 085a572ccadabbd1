/**
 * The contract that every connector meets: read a snapshot, draft edits, write under a lock,
 * control roles.
 */
package dev.yarnmend.target;
