package celtest

import (
	"encoding/json"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"github.com/google/cel-go/ext"
)

const isList = "type(a) != list ? 1 / 0 : "

// definitions say in CEL what op(name, a, b) gives: CEL's own operator, or a function that only Docket has.
var definitions = map[string]string{
	"+": "a + b", "-": "a - b", "*": "a * b", "/": "a / b", "%": "a % b", "negate": "-a", "int": "int(a)", "double": "double(a)", "string": "string(a)",
	"timestamp": "timestamp(a)", "duration": "duration(a)",
	"abs": "a < 0 ? op('negate', a, 0) : a", "min": "b < a ? b : a", "max": "b > a ? b : a",
	"sum":   isList + "size(a) == 0 ? 0 : op('+', op('sum', a.slice(1, size(a)), 0), a[0])",
	"first": isList + "a[0]", "last": isList + "a[size(a) - 1]", "indexes": isList + "lists.range(size(a))", "distinct": "a.distinct()",
	"flatten": "a.all(x, type(x) == list) ? a.flatten() : 1 / 0",
	"without": isList + "type(b) != list ? 1 / 0 : lists.range(size(a)).filter(i, size(a.slice(0, i).filter(x, x == a[i])) >= size(b.filter(x, x == a[i]))).map(i, a[i])",
	"within":  "size(op('without', a, b)) == 0",
	"keys":    "type(a) == map ? a.map(k, k).sort() : 1 / 0", "values": "op('keys', a, 0).map(k, a[k])",
	"lower": "a.lowerAscii()", "join": isList + "a.join(b)",
	"weekday": "['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'][a.getDayOfWeek('UTC')]",
	// CEL leaves the order of a map's keys open, and takes a key of any kind.
	"ordered": "type(a) == map ? op('keys', a, 0) : a", "key": "type(a) == string ? a : 1 / 0",
}

// A reference is cel-go's interpreter. It is overruled on one point: numbers are exact.
type reference struct {
	env      *cel.Env
	programs map[string]cel.Program
	// overruled is set once CEL's own arithmetic gave another result, and undefined once it has no way to say one.
	overruled, undefined bool
	// converted is set once it made a conversion that Docket lacks, such as from a number to a time.
	converted bool
}

func newReference(t *testing.T) *reference {
	r := &reference{programs: map[string]cel.Program{}}
	var err error
	r.env, err = cel.NewEnv(ext.Lists(), ext.Strings(), cel.Function("op",
		cel.Overload("op", []*cel.Type{cel.StringType, cel.DynType, cel.DynType}, cel.DynType, cel.FunctionBinding(r.op))))
	if err != nil {
		t.Fatal(err)
	}
	for name, code := range definitions {
		r.programs[name] = r.compile(t, code)
	}
	return r
}

// compile leaves out CEL's type checker, so that every wrong type is met by the interpreter.
func (r *reference) compile(t *testing.T, code string) cel.Program {
	tree, issues := r.env.Parse(code)
	if issues.Err() != nil {
		t.Fatal(issues.Err())
	}
	program, err := r.env.Program(tree)
	if err != nil {
		t.Fatal(code, err)
	}
	return program
}

func (r *reference) op(args ...ref.Val) ref.Val {
	name, a, b := string(args[0].(types.String)), args[1], args[2]
	switch name {
	case "distinct", "without", "join":
		// These are Docket's own, and CEL's likenesses of them agree only on plain lists.
		r.undefined = r.undefined || !isPlain(a, name == "join") || !isPlain(b, false)
	case "string":
		if at, ok := a.(types.Timestamp); ok {
			a = types.Timestamp{Time: at.UTC()} // The policy's zone.
		}
	}
	result, _, err := r.programs[name].Eval(map[string]any{"a": a, "b": b})
	if err != nil {
		result = types.WrapErr(err)
	}
	r.converted = r.converted || err == nil && lacksConversion(name, a)
	if n := exactOf(a); name == "string" && n != nil {
		digits, _ := n.FloatPrec()
		plain := types.String(n.FloatString(digits))
		r.overruled = r.overruled || plain != result
		return plain
	}
	exact := calculate(name, a, b)
	if exact == nil {
		return result
	}
	if got := exactOf(result); got == nil || got.Cmp(exact) != 0 {
		r.overruled = true
	}
	nearest := fromExact(exact)
	r.undefined = r.undefined || exactOf(nearest) == nil || exactOf(nearest).Cmp(exact) != 0
	return nearest
}

func lacksConversion(name string, from ref.Val) bool {
	switch from.Type() {
	case types.StringType, types.TimestampType:
		return name == "int" && from.Type() == types.TimestampType
	case types.BoolType, types.DurationType:
		return name == "int" || name == "negate" || name == "duration"
	}
	return name == "timestamp" || name == "duration"
}

func isPlain(v ref.Val, onlyText bool) bool {
	list, ok := v.(traits.Lister)
	for i := types.Int(0); ok && i < list.Size().(types.Int); i++ {
		if item := list.Get(i); item.Type() != types.StringType && (onlyText || exactOf(item) == nil) {
			return false
		}
	}
	return true
}

var (
	wholeText   = regexp.MustCompile(`^[-+]?\d+$`)
	decimalText = regexp.MustCompile(`^[-+]?\d+(\.\d*)?(e\d{1,2})?$`)
)

// calculate returns the exact result of an operation on numbers, or nil for any other.
func calculate(name string, a, b ref.Val) *big.Rat {
	x, y, n := exactOf(a), exactOf(b), new(big.Rat)
	if text, ok := a.(types.String); ok && (name == "int" && wholeText.MatchString(string(text)) || name == "double" && decimalText.MatchString(string(text))) {
		x, _ = new(big.Rat).SetString(string(text))
	}
	whole := func(n *big.Rat) *big.Rat { return new(big.Rat).SetInt(new(big.Int).Quo(n.Num(), n.Denom())) }
	switch {
	case x == nil || y == nil:
	case name == "+":
		return n.Add(x, y)
	case name == "-":
		return n.Sub(x, y)
	case name == "*":
		return n.Mul(x, y)
	case name == "/" && y.Sign() != 0:
		return n.Quo(x, y)
	case name == "%" && y.Sign() != 0:
		return n.Sub(x, n.Mul(y, whole(n.Quo(x, y))))
	case name == "negate":
		return n.Neg(x)
	case name == "int":
		return whole(x)
	case name == "double":
		return x
	}
	return nil
}

// exactOf takes a double for the shortest decimal that gives it. It is nil for what is no number.
func exactOf(v ref.Val) *big.Rat {
	switch v := v.(type) {
	case types.Int:
		return new(big.Rat).SetInt64(int64(v))
	case types.Uint:
		return new(big.Rat).SetUint64(uint64(v))
	case types.Double:
		n, _ := new(big.Rat).SetString(strconv.FormatFloat(float64(v), 'g', -1, 64))
		return n
	}
	return nil
}

func fromExact(n *big.Rat) ref.Val {
	switch {
	case n.IsInt() && n.Num().IsInt64():
		return types.Int(n.Num().Int64())
	case n.IsInt() && n.Num().IsUint64():
		return types.Uint(n.Num().Uint64())
	}
	f, _ := n.Float64()
	return types.Double(f)
}

// decode gives CEL the JSON as it was sent, with no field added or taken away. The field "at" is a time.
func decode(t *testing.T, text string) any {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	var v any
	if err := decoder.Decode(&v); err != nil {
		t.Fatal(text, err)
	}
	return convert(v)
}

func convert(v any) any {
	switch v := v.(type) {
	case json.Number:
		n, _ := new(big.Rat).SetString(string(v))
		return fromExact(n)
	case []any:
		for i := range v {
			v[i] = convert(v[i])
		}
	case map[string]any:
		for key := range v {
			if v[key] = convert(v[key]); key == "at" {
				v[key], _ = time.Parse(time.RFC3339, v[key].(string))
			}
		}
	}
	return v
}

// encode writes a result as JSON, and is false for one that has a time, a duration or an infinity in it.
func encode(v ref.Val) (string, bool) {
	var parts []string
	whole := true
	part := func(v ref.Val) string {
		text, ok := encode(v)
		whole = whole && ok
		return text
	}
	switch v := v.(type) {
	case types.Null:
		return "null", true
	case types.Bool, types.String:
		data, err := json.Marshal(v.Value())
		return string(data), err == nil
	case traits.Mapper:
		for keys := v.Iterator(); keys.HasNext() == types.True; {
			key := keys.Next()
			parts = append(parts, part(key)+":"+part(v.Get(key)))
		}
		return "{" + strings.Join(parts, ",") + "}", whole
	case traits.Lister:
		for items := v.Iterator(); items.HasNext() == types.True; {
			parts = append(parts, part(items.Next()))
		}
		return "[" + strings.Join(parts, ",") + "]", whole
	}
	n := exactOf(v)
	if n == nil {
		return "", false
	}
	digits, _ := n.FloatPrec()
	return n.FloatString(digits), true
}
