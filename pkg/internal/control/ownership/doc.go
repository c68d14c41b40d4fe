// Package ownership decides which process writes where.
//
// Every replica may read every member, but writes to one only while it holds the Lease in that member. The Lease is in
// the member, so losing the hub stops nothing, and two hubs cannot both write. Writers run within a term of the Lease,
// which is let go only when they have all returned.
//
// Replicas spread the members by leaving each Lease to one of them: see Replicas and Assign.
package ownership
