/**
 * Hadoop's XML, read as each release reads it and spliced without loss; and what every package
 * needs: failures, secrets, JSON, limits and the trace.
 */
package dev.yarnmend.config;
