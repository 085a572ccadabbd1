/** The commands, on picocli. Each parses its flags, calls a service in {@code app}, and prints. */
package dev.yarnmend.cli;
