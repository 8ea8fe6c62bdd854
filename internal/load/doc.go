// Package load measures the built program under load on loopback, and kills it
// in mid-play. It has only tests and benchmarks: run "make load" and "make kills".
package load
