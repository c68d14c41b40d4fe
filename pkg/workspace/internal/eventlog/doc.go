// Package eventlog puts the changes of all members, and the changes of what each tenant may see, in one order.
//
// Every change takes the next version. A list is a Snapshot at one version, and a watch is a Cursor that moves on from
// one. Since a change of scope is in the log too, a watch that resumes across it gets the same ADDED and DELETED events
// as one that stayed open.
//
// Writers never wait for readers: changes form a linked list, which each cursor walks at its own pace.
package eventlog
