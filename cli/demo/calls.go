package demo

import (
	"errors"
	"fmt"

	"docket/core"
	"docket/core/gate"
	"docket/core/stop"
	"docket/core/stored"
)

// A toolCall is one step of the people team's agent. One with no result is only put to the gate.
type toolCall struct{ task, tool, args, result string }

func toolCalls() []toolCall {
	const training, expenses = "safety-training", "june-expenses"
	complete := toolCall{training, "complete_course", `{"employee_id":"ada","course_id":"safety"}`, ""}
	return []toolCall{
		{training, "get_course", `{"course_id":"safety"}`, `{"title":"Site safety","min_attendance":80,"pass_mark":70}`},
		{training, "get_enrolment", `{"employee_id":"kofi","course_id":"safety"}`, `{"status":"enrolled","sessions":10,"attended":9,"score":81}`},
		{training, "complete_course", `{"employee_id":"kofi","course_id":"safety"}`, `"done"`},
		{training, "get_enrolment", complete.args, `{"status":"enrolled","sessions":10,"attended":6,"score":88}`},
		complete, complete, complete,
		{expenses, "get_employee", `{"employee_id":"mei"}`, `{"name":"Mei","manager_id":"bo","leave_days":12}`},
		{expenses, "get_expense", `{"expense_id":"X-204"}`, `{"employee_id":"mei","status":"pending","lines":[` +
			`{"category":"travel","amount":840,"receipt":true},{"category":"hotel","amount":212.5,"receipt":true}]}`},
		{expenses, "approve_expense", `{"expense_id":"X-204","approver_id":"bo"}`, ""},
	}
}

// callTools leaves one call blocked and one that asks for a person.
func callTools(desk *core.Desk) error {
	for _, call := range toolCalls() {
		agent, err := desk.As(stored.Actor{Name: "hr-bot", Task: call.task})
		if err != nil {
			return err
		}
		_, err = agent.Gate.Check(call.tool, []byte(call.args))
		if _, stopped := errors.AsType[*stop.Stop](err); stopped && call.result == "" {
			continue
		} else if err == nil {
			_, err = agent.Gate.Observe(gate.Return{Tool: call.tool, Args: []byte(call.args), Result: []byte(call.result)})
		}
		if err != nil {
			return fmt.Errorf("call %s: %w", call.tool, err)
		}
	}
	return nil
}
