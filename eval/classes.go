package eval

// A ClassConfusion counts documents by their gold class, the row, and their
// predicted class, the column.
type ClassConfusion [][]int

// NewClassConfusion returns an empty matrix for some number of classes.
func NewClassConfusion(classes int) ClassConfusion {
	c := make(ClassConfusion, classes)
	for gold := range c {
		c[gold] = make([]int, classes)
	}
	return c
}

func (c ClassConfusion) margins(class int) (gold, predicted int) {
	for other := range c {
		gold, predicted = gold+c[class][other], predicted+c[other][class]
	}
	return gold, predicted
}

// Class returns one class's precision, recall and F1; 0 where one is undefined.
func (c ClassConfusion) Class(class int) Measure {
	right := float64(c[class][class])
	if right == 0 {
		return Measure{}
	}
	gold, predicted := c.margins(class)
	return Measure{Precision: right / float64(predicted), Recall: right / float64(gold), F1: 2 * right / float64(gold+predicted)}
}

// MacroF1 returns the mean F1 of the classes that are in the gold or predicted.
func (c ClassConfusion) MacroF1() float64 {
	var total, present float64
	for class := range c {
		if gold, predicted := c.margins(class); gold+predicted > 0 {
			total, present = total+c.Class(class).F1, present+1
		}
	}
	return total / max(present, 1)
}
