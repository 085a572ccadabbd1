/**
 * What each command does, apart from parsing and printing. The command line and the hook both call
 * these services.
 */
package dev.yarnmend.app;
