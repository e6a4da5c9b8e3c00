// Package fault names the points between durable steps, so that tests can stop a
// process at each one. The product never sets a hook.
package fault

// Hook is called with the name of each point that is reached. A test sets it
// before any work starts.
var Hook func(point string)

// Point marks that a durable step has just ended.
func Point(name string) {
	if Hook != nil {
		Hook(name)
	}
}
