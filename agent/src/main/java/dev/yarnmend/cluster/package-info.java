/**
 * The immutable model that rules read: facts, views, layers, stacks, evidence, and edits to them.
 */
package dev.yarnmend.cluster;
