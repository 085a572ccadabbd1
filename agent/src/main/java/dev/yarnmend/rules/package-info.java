/**
 * What a rule is, the engine that runs rules, and what their families share. Nothing here does I/O.
 */
package dev.yarnmend.rules;
