/** Rules about files that Hadoop cannot load, or reads otherwise than they look. */
package dev.yarnmend.rules.file;
