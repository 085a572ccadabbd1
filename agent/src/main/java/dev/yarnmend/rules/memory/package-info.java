/** Rules about the sizes of heaps, containers and nodes. */
package dev.yarnmend.rules.memory;
