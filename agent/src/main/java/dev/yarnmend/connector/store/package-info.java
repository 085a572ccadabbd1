/**
 * What a running ResourceManager adds to another target: live facts, and its mutable scheduler
 * store.
 */
package dev.yarnmend.connector.store;
