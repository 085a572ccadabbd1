/** Rules about single properties: names, types, ranges and references. */
package dev.yarnmend.rules.property;
